"""The lab's page: its form, the runs that it has asked for, and their reports."""
