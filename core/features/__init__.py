"""scikit-learn transformers that turn facts about homes into model inputs."""
