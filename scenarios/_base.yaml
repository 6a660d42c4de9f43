# For criteria in this folder that do not give their own.
default_scoring: scale_1_5
default_weight: 1
