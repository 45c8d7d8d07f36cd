"""Small networks learn Spanish subject–verb agreement. The laboratory widget does the same."""
