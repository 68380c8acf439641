"""Where `clear_libraries` was first released."""

from warbands.services._clearing import clear_libraries as clear_libraries
