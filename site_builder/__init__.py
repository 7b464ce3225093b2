"""Only When Wrong: perceptron runs, drawn and built into a static site."""
