def until(condition):
    while not condition():
        yield
