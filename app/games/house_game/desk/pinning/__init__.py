"""The desk's tool for pinning panels: from what a dealer types or pastes to panels, and back again for editing."""
