"""The second simulated league, whose feed has passes. Its reward and its playmakers are planted."""
