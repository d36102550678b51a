"""A learner: its options, the encoder and tree that it learns, and their file."""
