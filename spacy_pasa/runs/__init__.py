"""Analyse a stream of texts: in batches, on all cores, and so that a run can be taken up again."""
