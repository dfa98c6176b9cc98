"""Read the files that describe a class. Files go in, and names, desks, links and wins come out."""
