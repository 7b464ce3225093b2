"""The bundled kinds of figure, one to a file. They describe marks, and paint nothing."""
