"""Games in which anything that the rules allow is done at random, and the rules themselves keep changing."""
