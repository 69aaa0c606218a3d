"""A designer's questions, each answered by solving some bouts. Nothing here loads NumPy until `solve` is called."""
