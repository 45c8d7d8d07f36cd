"""Building the site. Start at pipeline.py, which lists the steps of a render."""
