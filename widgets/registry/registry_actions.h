#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

namespace trainyard {

// Everything that the page changes in the registry. Models and versions come as the API lists them, and each
// outcome is told in the banner.
class RegistryActions : public QObject {
    Q_OBJECT

public:
    RegistryActions(EngineLink& engine, Banner& banner);

    void moveAlias(const Json& version, const std::string& alias, const std::string& note = {});
    void rollBack(const std::string& name, const std::string& alias, const Json& from);
    void registerFolder(const QString& folder, const QString& name);
    void importArchive(const QString& file);
    void exportArchive(const Json& version, const QString& file);
    void findModelsFrom(const QString& path);

    // These empty the menu first.
    void fillGiveAliasMenu(QMenu& menu, const Json& model, const Json& version);
    void fillVersionMenu(QMenu& menu, const Json& model, const Json& version);
    void fillAliasMenu(QMenu& menu, const Json& model, const std::string& alias, const Json& selected);
    void fillModelMenu(QMenu& menu, const Json& model);
    void fillPageMenu(QMenu& menu);

signals:
    void deployWanted(const QString& reference);
    void versionWanted(const std::string& reference);
    void contentWanted(const std::string& digest, const std::string& name);

private:
    void send(const ApiCall& call, const std::function<void(const Json&)>& done = {});
    void showAdded(const Result<Json>& version);
    void removeAlias(const std::string& name, const std::string& alias);
    void askForAlias(const Json& version);
    void askForFolder();
    void edit(const Json& subject, const QString& name, const Strings& path);
    void confirmDeletion(const QString& question, const Strings& path);

    EngineLink& m_engine;
    Banner& m_banner;
};

} // namespace trainyard
