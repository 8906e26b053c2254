"""Forums and Discord, used as an ordinary member or a bot would use them."""
