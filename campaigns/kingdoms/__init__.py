"""Battleground: Fantasy Warfare (BG:FW) points, and Hordes of the Things (HoTT) armies."""
