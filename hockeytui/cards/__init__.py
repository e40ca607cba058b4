"""Cards: Rich renderables that the app and the command line both show."""
