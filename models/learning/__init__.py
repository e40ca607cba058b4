"""What the learned metrics share: features, folds and boosting."""
