"""Where the tiles are: a picture in, a layout out."""
