"""`new` and `upgrade`: what a release ships, and merging it with the lecturer's folder."""
