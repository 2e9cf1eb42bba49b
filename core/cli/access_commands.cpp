#include "cli/grammar.h"
#include "cli/terminal.h"
#include "client/tunnel_client.h"
#include "contract/access.h"

#include <iostream>

#include <termios.h>
#include <unistd.h>

namespace trainyard {

struct RemoteConnection {
    api::Inline<api::CallerIdentity> caller;
    std::string host;
};

struct Disconnection {
    bool disconnected = false;
};

namespace {

// Reads a secret from standard input, since other users can see a command's arguments.
std::string readHidden(const char* prompt)
{
    termios before{};
    std::string text;
    if (::tcgetattr(STDIN_FILENO, &before) == 0) {
        termios silent = before;
        silent.c_lflag &= ~static_cast<tcflag_t>(ECHO);
        ::tcsetattr(STDIN_FILENO, TCSANOW, &silent);
        std::cerr << prompt;
        std::getline(std::cin, text);
        ::tcsetattr(STDIN_FILENO, TCSANOW, &before);
        std::cerr << '\n';
    } else {
        text.assign(std::istreambuf_iterator<char>(std::cin), {});
    }
    while (text.ends_with('\n') || text.ends_with('\r'))
        text.pop_back();
    return text;
}

Exit showNames(const Invocation& call, const Strings& names)
{
    return call.show(names, [&] { return names.empty() ? "There are none." : join(names, "\n"); });
}

Exit showTokens(const Invocation& call, const std::vector<api::TokenEntry>& tokens)
{
    return call.show(tokens, [&] {
        std::vector<Strings> rows{{"NAME", "ROLE", "CREATED"}};
        for (const auto& token : tokens)
            rows.push_back({token.name, roleName(token.role), timeText(token.created)});
        return alignedRows(rows);
    });
}

Exit addTokenCommand(const Invocation& call)
{
    const api::IssuedToken added = call.client.call(
        api::addToken, {call.arguments.text("NAME"), {call.arguments.text("--role"), randomHex(64)}});
    return call.show(added, [&] { return added.token; });
}

Exit auditCommand(const Invocation& call)
{
    const auto entries = call.client.call(api::listAudit, {call.arguments.whole("--limit")});
    return call.show(entries, [&] {
        std::vector<Strings> rows{{"TIME", "WHO", "ROLE", "STATUS", "REQUEST"}};
        for (const auto& entry : entries) {
            // A path may hold control characters.
            const std::string path = jsonText(entry.path);
            rows.push_back({timeText(entry.time), entry.caller, entry.role, toText(entry.status),
                            phrase("%1 %2", entry.method, path.substr(1, path.size() - 2))});
        }
        return alignedRows(rows);
    });
}

Exit protectCommand(const api::Route<api::AliasProtection, Strings>& route, const Invocation& call)
{
    if (!call.arguments.has("ALIAS"))
        return showNames(call, call.client.call(api::listProtectedAliases));
    const Strings parts = split(call.arguments.text("ALIAS"), '@');
    if (parts.size() != 2)
        throw badInput("Write the alias as MODEL@ALIAS, such as churn@champion.");
    return showNames(call, call.client.call(route, {parts[0], parts[1]}));
}

Exit connectCommand(const Invocation& call)
{
    const Arguments& given = call.arguments;
    RemoteEngine remote{
        .host = given.text("HOST"),
        .sshConfig = given.has("--ssh-config") ? fs::absolute(given.text("--ssh-config")).native() : "",
        .workspace = given.text("--remote-workspace")};
    if (given.has("--port")) {
        const auto port = parseInteger(given.text("--port")).value_or(0);
        if (port < 1 || port > UINT16_MAX)
            throw badInput(
                "--port is the number that ends the `url` of `trainyard engine status` on that machine.");
        remote.port = static_cast<int>(port);
        remote.token = trimmed(readHidden("Token: "));
    } else {
        remote.program = given.has("--program") ? given.text("--program") : "trainyard";
        remote.token =
            remote.ask<api::IssuedToken>({"tokens", "add", "ssh-" + randomHex(6), "--role", "admin"}).token;
        if (const std::string fault = remote.enableLingering(); !fault.empty())
            printLine(fault, stderr);
    }
    // It is tried in a temporary workspace, so that a failure leaves the workspace as it was.
    const TemporaryPath trial(fs::temp_directory_path());
    remote.write(Workspace::locate(trial.path()));
    const api::CallerIdentity caller =
        EngineClient(Workspace::locate(trial.path()), [](const std::string& text) {
            printLine(text, stderr);
        }).call(api::getCaller);
    remote.write(call.client.workspace());
    return call.show(RemoteConnection{caller, remote.host}, [&] {
        return phrase("Connected to the engine on %1, as %2 (%3). The window and all commands use it until "
                      "`trainyard disconnect`.",
                      remote.host, caller.name, roleName(caller.role));
    });
}

Exit disconnectCommand(const Invocation& call)
{
    const bool was = fs::remove(RemoteEngine::fileIn(call.client.workspace()));
    return call.show(Disconnection{was},
                     [&] { return was ? "Back on this machine's engine." : "It was not connected."; });
}

void addSecretCommands(const Grammar& secrets)
{
    secrets.command("list", "List their names", [](const Invocation& call) {
        return showNames(call, call.client.call(api::listSecrets));
    });
    secrets
        .command("set", "Set one, from standard input",
                 [](const Invocation& call) {
                     return showNames(call, call.client.call(api::setSecret, {call.arguments.text("NAME"),
                                                                              {readHidden("Value: ")}}));
                 })
        .takes("NAME", "The secret");
    secrets
        .command("remove", "Remove one",
                 [](const Invocation& call) {
                     return showNames(call,
                                      call.client.call(api::deleteSecret, {call.arguments.text("NAME")}));
                 })
        .takes("NAME", "The secret");
}

} // namespace

void addAccessCommands(const Grammar& root)
{
    addSecretCommands(root.group("secrets", "Keep values that steps get by name"));
    const Grammar tokens = root.group("tokens", "Let others use this engine");
    tokens.command("list", "List them", [](const Invocation& call) {
        return showTokens(call, call.client.call(api::listTokens));
    });
    tokens.command("add", "Make one, and print it this once", addTokenCommand)
        .takes("NAME", "Whose it is")
        .takes("--role", "viewer, runner, promoter or admin", Grammar::Need::Required);
    tokens
        .command("revoke", "Revoke one",
                 [](const Invocation& call) {
                     return showTokens(call,
                                       call.client.call(api::revokeToken, {call.arguments.text("NAME")}));
                 })
        .takes("NAME", "The token");
    root.command("audit", "Show who changed what, and what was refused", auditCommand)
        .takes("--limit", "At most this many; 100 by default");
    const Grammar models = root.group("models");
    models
        .command("protect", "Let only promoters move an alias, or list those that are so",
                 std::bind_front(protectCommand, std::cref(api::protectAlias)))
        .takes("ALIAS", "MODEL@ALIAS", Grammar::Need::Optional);
    models
        .command("unprotect", "Let runners move it again",
                 std::bind_front(protectCommand, std::cref(api::unprotectAlias)))
        .takes("ALIAS", "MODEL@ALIAS");
    root.command("connect", "Use an engine on another machine, through SSH", connectCommand)
        .takes("HOST", "As ssh knows it")
        .takes("--ssh-config", "A file to use in place of ~/.ssh/config")
        .takes("--port", "The port of another user's engine. Its token is read from standard input")
        .takes("--remote-workspace", "Of your own engine there, unless it is the usual one")
        .takes("--program", "Where trainyard is there, unless it is on the PATH");
    root.command("disconnect", "Go back to this machine's engine", disconnectCommand);
}

} // namespace trainyard
