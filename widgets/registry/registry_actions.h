#pragma once

#include "contract/models.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

namespace trainyard {

// Everything that the page changes in the registry. The banner reports each outcome.
class RegistryActions : public QObject {
    Q_OBJECT

public:
    RegistryActions(EngineLink& engine, Banner& banner);

    void moveAlias(const api::ModelVersion& version, const std::string& alias, const std::string& note = {});
    // Names the version that would get the alias, and asks.
    void offerRollback(const std::string& name, const std::string& alias);
    void askForFileToScore(const QString& reference);
    void scoreFile(const QString& reference, const QString& file);
    void registerFolder(const QString& folder, const QString& name);
    void importArchive(const QString& file);
    void exportArchive(const QString& reference, const QString& file);
    void exportOnnx(const QString& reference, const QString& file);
    void findModelsFrom(const QString& path);

    // These empty the menu first. A model or a version is null if none is chosen.
    void fillGiveAliasMenu(QMenu& menu, const api::RegisteredModel* model, const api::ModelVersion* version);
    void fillVersionMenu(QMenu& menu, const api::RegisteredModel* model, const api::ModelVersion* version);
    void fillAliasMenu(QMenu& menu, const api::RegisteredModel* model, const std::string& alias,
                       const api::ModelVersion* selected);
    void fillModelMenu(QMenu& menu, const api::RegisteredModel* model);
    void fillPageMenu(QMenu& menu);

signals:
    void inspectionWanted(const QString& reference);
    void deployWanted(const QString& reference);
    void versionWanted(const std::string& reference);
    void contentWanted(const std::string& digest, const std::string& name);

private:
    template <typename Params, typename Answer>
    void send(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params,
              const std::type_identity_t<std::function<void(const Answer&)>>& done = {});
    // The state must have a fallback.
    Choice rollbackFrom(const api::AliasState& state);
    void rollBack(const std::string& name, const std::string& alias, std::optional<std::int64_t> from);
    void showAdded(const Result<api::ModelVersion>& version);
    void removeAlias(const std::string& name, const std::string& alias);
    void askForAlias(const api::ModelVersion& version);
    void askForFolder();
    void edit(const QString& title, const std::string& description, const api::Texts& labels,
              const std::function<void(const api::Annotations&)>& save);
    void confirmDeletion(const QString& question, const std::function<void()>& remove);

    EngineLink& m_engine;
    Banner& m_banner;
    LatestCall m_hashing{m_engine};
};

} // namespace trainyard
