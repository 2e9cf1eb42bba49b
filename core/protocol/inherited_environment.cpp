#include "protocol/inherited_environment.h"

#include <algorithm>

#include <fnmatch.h>

namespace trainyard {
namespace {

Environment withoutVariables(Environment variables, const Strings& patterns)
{
    std::erase_if(variables, [&](const auto& variable) {
        return std::ranges::any_of(patterns, [&](const std::string& pattern) {
            return ::fnmatch(pattern.c_str(), variable.first.c_str(), 0) == 0;
        });
    });
    return variables;
}

} // namespace

Environment variablesThatMatter(Environment variables)
{
    static const Strings patterns = split(
        // The shell
        "_ PWD OLDPWD SHLVL PS[0-4] PROMPT PROMPT_COMMAND HISTFILE HISTSIZE HISTFILESIZE HISTCONTROL "
        "LS_COLORS "
        "LSCOLORS LESS LESSOPEN LESSCLOSE PAGER MAIL MOTD_SHOWN STARSHIP_* ATUIN_* P9K_* _P9K_* DIRENV_* "
        // The terminal
        "TERM TERMINFO TERMCAP TERM_PROGRAM* TERM_SESSION_ID COLORTERM COLORFGBG COLUMNS LINES TTY GPG_TTY "
        "WINDOW WINDOWID WINDOWPATH STY TMUX TMUX_* ZELLIJ* VTE_VERSION KONSOLE_* KITTY_* ALACRITTY_* "
        "WEZTERM_* "
        "GHOSTTY_* TILIX_ID TERMINATOR_* XTERM_* ITERM_* LC_TERMINAL* WT_* WSL_INTEROP SHELL_SESSION_ID "
        "VSCODE_* "
        "GIT_ASKPASS TERMINAL_EMULATOR INSIDE_EMACS NVIM "
        // The desktop and the login
        "DISPLAY WAYLAND_DISPLAY XAUTHORITY DBUS_* DESKTOP_* SESSION_MANAGER XDG_SESSION_* XDG_SEAT* "
        "XDG_VTNR "
        "XDG_CURRENT_DESKTOP XDG_RUNTIME_DIR XDG_ACTIVATION_TOKEN XDG_MENU_PREFIX GNOME_* KDE_* GDM* GIO_* "
        "GTK_* "
        "GJS_* QT_* SSH_* GPG_AGENT_INFO KRB5CCNAME INVOCATION_ID JOURNAL_STREAM SYSTEMD_EXEC_PID MANAGERPID "
        "MEMORY_PRESSURE_* SUDO_* "
        // Trainyard
        "TRAINYARD_* AIP_MODEL_DIR AIP_CHECKPOINT_DIR",
        ' ');
    return withoutVariables(std::move(variables), patterns);
}

Environment nodeVariablesThatMatter(Environment variables)
{
    static const Strings patterns = split(
        "SLURM* SRUN_* PMI* OMPI_MCA_* HYDRA_* I_MPI_HYDRA_* PRTE_* RAY_* KUBERNETES_* JOB_COMPLETION_INDEX "
        "HOSTNAME TMPDIR *_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK RCLONE_*",
        ' ');
    return withoutVariables(variablesThatMatter(std::move(variables)), patterns);
}

} // namespace trainyard
