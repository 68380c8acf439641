"""What `serve` runs: the processes, and the gateway between the network and Django."""
