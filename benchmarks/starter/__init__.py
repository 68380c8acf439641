"""Seasons of the Kingdoms starter, simulated. docs/kingdoms-starter.md has the model and the findings."""
