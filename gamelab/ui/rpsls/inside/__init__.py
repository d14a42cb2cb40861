"""The page that shows what each layer of the network makes of a hand."""
