"""What `serve` runs: the processes, the gateway between the network and Django, and the chat sender."""
