"""What `experiments.ntc` and `experiments.kyoto`, on the multi-task GRU models, have in common."""
