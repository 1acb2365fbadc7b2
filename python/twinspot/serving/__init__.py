"""The MCP server and the language server, and the watched index that both answer from."""
