"""The custom instructions: isa-spec/, and a workspace's own."""
