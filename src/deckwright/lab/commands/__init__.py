"""The lab's commands. Each picks some questions and a budget, and lays out a report."""
