description: Answers from the files in a folder.
route: all
mcpServers:
  files:
    command: npx
    args: [--no, "--", "@modelcontextprotocol/server-filesystem", "${NOTES:-notes}"]
