"""What `import only_when_wrong` gives. The commands are a thin layer over it."""
