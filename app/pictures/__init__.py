"""The one store of pictures: reading what people upload, keeping it, and asking its place who may see it."""
