"""Learners, one to a file, and the history of states that each leaves."""
