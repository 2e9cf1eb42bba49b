#pragma once

#include "base/files.h"
#include "base/text.h"

#include <algorithm>

#include <fnmatch.h>

namespace trainyard {

// Whether the path is something that tools leave beside code, such as a cache, and does not affect the code.
inline bool isLitter(const fs::path& path)
{
    static const Strings names = {"__pycache__",   ".git",        ".ipynb_checkpoints", ".mypy_cache",
                                  ".pytest_cache", ".ruff_cache", ".DS_Store"};
    std::error_code error;
    return contains(names, path.filename().native()) || fs::exists(path / "pyvenv.cfg", error);
}

// Whether the name is one that usually holds credentials.
inline bool holdsSecrets(const fs::path& path)
{
    static const Strings patterns = split(
        ".env .env.* *.env .envrc .netrc _netrc .pgpass .pypirc .npmrc .git-credentials .htpasswd .s3cfg "
        ".boto "
        ".databrickscfg .ssh .aws .azure .gnupg .kube .docker .secrets id_rsa id_dsa id_ecdsa id_ed25519 "
        "id_*_sk "
        "*.pem *.key *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx kubeconfig *.kubeconfig rclone.conf "
        "kaggle.json "
        "credentials *credentials.json credentials.y*ml credentials.toml credentials.ini client_secret*.json "
        "*service[-_]account*.json *api[-_]key*.json secrets.json secrets.y*ml secrets.toml .secrets.* "
        "*.secret "
        ".token token.txt *[-_]token.txt *api[-_]key api[-_]key.txt *[-_]api[-_]key.txt",
        ' ');
    // Files with these extensions list the variables without their values.
    static const Strings templates = {".example", ".sample", ".template", ".dist"};
    const fs::path name = lowered(path.filename().native());
    const auto matches = [&](const std::string& pattern) {
        return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    };
    return std::ranges::any_of(patterns, matches) && !contains(templates, name.extension().native());
}

} // namespace trainyard
