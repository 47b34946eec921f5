"""Questions for a SAT solver: are two circuits equal, and is there a smaller one?"""
