"""What a figure is made of: marks, layout, axes and the plane. Nothing here paints."""
