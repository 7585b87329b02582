// LangGraph's dev server, with its analytics off. An npm script cannot set a variable in every shell.
process.env.LANGGRAPH_CLI_NO_ANALYTICS = "1";
await import("../node_modules/@langchain/langgraph-cli/dist/cli/cli.mjs");
