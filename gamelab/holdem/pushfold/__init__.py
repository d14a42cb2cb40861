"""Push or fold, solved: `solver.solve` takes a `Table` and gives every seat its ranges."""
