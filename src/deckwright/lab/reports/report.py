"""A study's answer, as its caller gets it."""

import html

from .console import summary_of
from .page import page_of
from .parts import Contents


class Report(Contents):
    """A study's answer. It prints as a summary, and shows as a page in a notebook."""

    def html(self) -> str:
        """One self-contained web page."""
        return page_of(self)

    def __str__(self) -> str:
        return summary_of(self)

    def __repr__(self) -> str:
        return f"<Report: {self.title}>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook.
        frame = 'style="width:100%;height:42rem;border:0" title="Report"'
        return f'<iframe {frame} srcdoc="{html.escape(self.html())}"></iframe>'
