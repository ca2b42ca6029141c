"""The three models and three schedules of Cheng et al. (2020), on TimeBank-Dense."""
