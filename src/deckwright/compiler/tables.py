from ..gamefiles.option_samples import accepted_samples as sample_tables
from .variable_copies import copied_variables

__all__ = ["copied_variables", "sample_tables"]
