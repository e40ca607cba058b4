"""One module for each screen. Each defines `create(*arguments)`, and loads when it is first opened."""
