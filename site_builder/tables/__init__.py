"""Tables, as people save them, to labelled points and back. Mirrored in templates/js/tables."""
