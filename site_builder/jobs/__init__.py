"""The slow work of a build, as jobs whose results are kept."""
