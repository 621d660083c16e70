"""Answers as users get them: plain data that prints in a terminal and displays in a notebook."""
