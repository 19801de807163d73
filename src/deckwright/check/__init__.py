"""A proofreader for rules: plays a game interpreted, across its options, and reports faults."""
