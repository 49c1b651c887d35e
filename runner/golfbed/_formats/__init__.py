"""The owners of the `input` and `output` formats of exercise.yaml."""
