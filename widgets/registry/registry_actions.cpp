#include "registry/registry_actions.h"

#include "base/content/file_tree.h"
#include "client/model_requests.h"
#include "contract/artifacts.h"
#include "contract/model_files.h"
#include "contract/model_reference.h"
#include "contract/run_labels.h"
#include "kit/dialogs.h"
#include "kit/saving.h"
#include "registry/scoring_dialog.h"

#include <QClipboard>
#include <QFileDialog>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>

namespace trainyard {
namespace {

QWidget* makeForm(const QList<std::pair<QString, QWidget*>>& fields)
{
    auto* content = new QWidget;
    auto* form = new QFormLayout(content);
    form->setContentsMargins({});
    for (const auto& [name, field] : fields) {
        field->setAccessibleName(name);
        form->addRow(name, field);
    }
    return content;
}

QString inMenu(const std::string& name)
{
    return withoutMnemonics(qs(shortened(name)));
}

} // namespace

RegistryActions::RegistryActions(EngineLink& engine, Banner& banner)
    : QObject(&banner), m_engine(engine), m_banner(banner)
{
}

template <typename Params, typename Answer>
void RegistryActions::send(const api::Route<Params, Answer>& route,
                           const std::type_identity_t<Params>& params,
                           const std::type_identity_t<std::function<void(const Answer&)>>& done)
{
    m_engine.call(this, route, params, [this, done](const Result<Answer>& answer) {
        m_banner.present(answer ? QString() : answer.error().what());
        if (answer && done)
            done(*answer);
    });
}

void RegistryActions::moveAlias(const api::ModelVersion& version, const std::string& alias,
                                const std::string& note)
{
    const std::string name = version.name;
    send(api::setAlias, {version.reference(), alias, {api::Cause{.note = note}}},
         [=, this](const api::ModelVersion& holder) {
             // Only an alias that was somewhere before has a way back.
             m_engine.call(
                 this, api::getAlias, {name, alias}, [=, this](const Result<api::AliasState>& state) {
                     QList<Choice> choices;
                     if (state && state->version == holder.version && state->fallback)
                         choices.push_back(rollbackFrom(*state));
                     m_banner.inform(tr("%1@%2 is now %3.").arg(qs(name), qs(alias), qs(holder.reference())),
                                     choices);
                 });
         });
}

Choice RegistryActions::rollbackFrom(const api::AliasState& state)
{
    return {tr("Roll back to version %1").arg(state.fallback.value_or(0)),
            [this, state] { rollBack(state.name, state.alias, state.version); }};
}

void RegistryActions::offerRollback(const std::string& name, const std::string& alias)
{
    send(api::getAlias, {name, alias}, [=, this](const api::AliasState& state) {
        const QString reference = qs(name) + '@' + qs(alias);
        if (!state.fallback) {
            m_banner.present(tr("%1 has no earlier version to go back to.").arg(reference));
            return;
        }
        QString question =
            tr("Move %1 back to version %2? Its endpoints follow.").arg(reference).arg(*state.fallback);
        if (state.version)
            question += ' ' + tr("Steps can then no longer promote version %1. During a rollout for this "
                                 "alias, only the rollout is withdrawn.")
                                  .arg(*state.version);
        m_banner.present(question, {rollbackFrom(state)});
    });
}

void RegistryActions::askForFileToScore(const QString& reference)
{
    if (const QString file = QFileDialog::getOpenFileName(m_banner.window(), tr("A table of rows to score"));
        !file.isEmpty())
        scoreFile(reference, file);
}

void RegistryActions::scoreFile(const QString& reference, const QString& file)
{
    (new ScoringDialog(m_engine, reference, file, m_banner.parentWidget()))->open();
}

void RegistryActions::rollBack(const std::string& name, const std::string& alias,
                               std::optional<std::int64_t> from)
{
    m_engine.perform(
        this, [=](EngineClient& client) { return requestRollback(client, name, alias, from); },
        [=, this](const Result<api::AliasRolledBack>& result) {
            if (!result) {
                m_banner.present(result.error().what());
                return;
            }
            const QString holder = qs(result->holder.reference());
            m_banner.inform(result->withdrawn.empty()
                                ? tr("%1@%2 is back on %3.").arg(qs(name), qs(alias), holder)
                                : tr("%1 was withdrawn from its rollout. %2@%3 is still %4.")
                                      .arg(qs(join(result->withdrawn)), qs(name), qs(alias), holder));
        });
}

void RegistryActions::removeAlias(const std::string& name, const std::string& alias)
{
    send(api::removeAlias, {name, alias}, [=, this](const api::RegisteredModel&) {
        m_banner.inform(tr("No version of %1 is %2 now.").arg(qs(name), qs(alias)),
                        {{tr("Undo"), [=, this] { rollBack(name, alias, std::nullopt); }}});
    });
}

void RegistryActions::showAdded(const Result<api::ModelVersion>& version)
{
    m_banner.present(version ? QString() : version.error().what());
    if (version)
        emit versionWanted(version->reference());
}

void RegistryActions::registerFolder(const QString& folder, const QString& name)
{
    m_banner.inform(tr("Registering %1…").arg(folder));
    m_engine.perform(
        this,
        [from = folder.toStdString(), model = name.toStdString()](EngineClient& client) {
            api::NewVersion version{.name = model, .from = from};
            version.files.emplace(uploadFolder(client, from));
            return client.call(api::registerVersion, {version});
        },
        [this](const Result<api::ModelVersion>& version) { showAdded(version); });
}

void RegistryActions::importArchive(const QString& file)
{
    m_banner.inform(tr("Importing %1…").arg(file));
    m_engine.call(this, api::importVersion, {.body = {file.toStdString()}},
                  [this](const Result<api::ModelVersion>& version) { showAdded(version); });
}

void RegistryActions::exportArchive(const QString& reference, const QString& file)
{
    m_banner.inform(tr("Exporting %1…").arg(reference));
    m_engine.perform(
        this,
        [=](EngineClient& client) {
            return download(client, callOf(api::exportVersion, {reference.toStdString()}),
                            file.toStdString());
        },
        [=, this](const Result<bool>& saved) {
            saved ? m_banner.inform(tr("Wrote %1 to %2.").arg(reference, file))
                  : m_banner.present(saved.error().what());
        });
}

void RegistryActions::exportOnnx(const QString& reference, const QString& file)
{
    m_banner.inform(tr("Exporting %1…").arg(reference));
    m_engine.perform(
        this,
        [=](EngineClient& client) {
            api::OnnxExport exported = client.call(api::exportOnnx, {reference.toStdString()});
            download(client, callOf(api::getArtifact, {exported.digest}), file.toStdString());
            return exported;
        },
        [=, this](const Result<api::OnnxExport>& exported) {
            if (!exported) {
                m_banner.present(exported.error().what());
                return;
            }
            QStringList sentences{tr("Wrote %1 to %2.").arg(reference, file)};
            if (const auto& check = exported->check)
                sentences
                    << tr("On %1 stored and %2 generated rows, it differs from the model by at most %3.")
                           .arg(check->storedRows)
                           .arg(check->generatedRows)
                           .arg(check->largestDifference, 0, 'g', 2);
            for (const auto& warning : exported->warnings)
                sentences << qs(warning);
            m_banner.inform(sentences.join(' '));
        });
}

void RegistryActions::findModelsFrom(const QString& path)
{
    m_hashing.perform(
        [path](EngineClient& client) {
            return scanTree(path.toStdString(), FileHasher(client.workspace().digestMemo())).digest();
        },
        [this, path](const Result<std::string>& digest) {
            m_banner.present(digest ? QString() : digest.error().what());
            if (digest)
                emit contentWanted(*digest, path.toStdString());
        });
}

void RegistryActions::askForAlias(const api::ModelVersion& version)
{
    auto* alias = new QLineEdit;
    auto* note = new QLineEdit;
    alias->setPlaceholderText(QStringLiteral("champion"));
    note->setPlaceholderText(tr("Why, for the history"));
    openDialog(m_banner.window(), tr("Give %1 an alias").arg(qs(version.reference())),
               makeForm({{tr("Alias"), alias}, {tr("Note"), note}}), [=, this] {
                   const QString typed = alias->text().trimmed();
                   moveAlias(version, (typed.isEmpty() ? alias->placeholderText() : typed).toStdString(),
                             note->text().toStdString());
               });
    alias->setFocus();
}

void RegistryActions::askForFolder()
{
    const QString folder = QFileDialog::getExistingDirectory(m_banner.window(), tr("The model's folder"));
    if (folder.isEmpty())
        return;
    auto* name = new QLineEdit(QDir(folder).dirName());
    openDialog(
        m_banner.window(), tr("Register a folder"), makeForm({{tr("Model's name"), name}}),
        [=, this] { registerFolder(folder, name->text().trimmed()); }, tr("Register"));
    name->selectAll();
    name->setFocus();
}

void RegistryActions::edit(const QString& title, const std::string& description, const api::Texts& labels,
                           const std::function<void(const api::Annotations&)>& save)
{
    const Strings before = tagLabels(labels);
    auto* labelField = new QLineEdit(qs(join(before)));
    auto* descriptionField = new QPlainTextEdit(qs(description));
    labelField->setPlaceholderText(tr("team=growth, reviewed"));
    descriptionField->setTabChangesFocus(true);
    openDialog(m_banner.window(), title,
               makeForm({{tr("Description"), descriptionField}, {tr("Labels"), labelField}}), [=] {
                   api::Annotations changes =
                       labelChanges(tagChanges(before, labelField->text().toStdString()));
                   changes.description = descriptionField->toPlainText().toStdString();
                   save(changes);
               });
    descriptionField->setFocus();
}

void RegistryActions::confirmDeletion(const QString& question, const std::function<void()>& remove)
{
    m_banner.present(question, {{tr("Delete"), remove}});
}

void RegistryActions::fillGiveAliasMenu(QMenu& menu, const api::RegisteredModel* model,
                                        const api::ModelVersion* version)
{
    menu.clear();
    if (!version)
        return;
    if (model) {
        for (const auto& [alias, holder] : model->aliases) {
            if (holder != version->version)
                menu.addAction(tr("Move %1 here from version %2").arg(inMenu(alias), QString::number(holder)),
                               this, [this, chosen = *version, name = alias] { moveAlias(chosen, name); });
        }
    }
    menu.addAction(tr("Another alias, or with a note…"), this,
                   [this, chosen = *version] { askForAlias(chosen); });
}

void RegistryActions::fillVersionMenu(QMenu& menu, const api::RegisteredModel* model,
                                      const api::ModelVersion* version)
{
    fillGiveAliasMenu(menu, model, version);
    if (!version)
        return;
    // The list may be reloaded while the menu is open.
    const api::ModelVersion chosen = *version;
    const std::string reference = chosen.reference();
    for (const auto& alias : chosen.aliases) {
        if (alias != kDefaultAlias)
            menu.addAction(tr("Remove the alias %1").arg(inMenu(alias)), this,
                           [=, this] { removeAlias(chosen.name, alias); });
    }
    menu.addSeparator();
    menu.addAction(tr("Inspect"), this, [=, this] { emit inspectionWanted(qs(reference)); });
    menu.addAction(tr("Score a file…"), this, [=, this] { askForFileToScore(qs(reference)); });
    menu.addAction(tr("Deploy…"), this, [=, this] { emit deployWanted(qs(reference)); });
    menu.addAction(tr("Allow it after a rollback"), this, [=, this] {
        send(api::allowVersion, {reference}, [=, this](const api::VersionAllowed& answer) {
            m_banner.inform(
                (answer.wasBlocked ? tr("Steps may promote and deploy %1 again.") : tr("%1 was not blocked."))
                    .arg(qs(reference)));
        });
    });
    menu.addAction(tr("Description and labels…"), this, [=, this] {
        edit(qs(reference), chosen.description, chosen.labels, [=, this](const api::Annotations& changes) {
            send(api::describeVersion, {reference, changes});
        });
    });
    menu.addAction(tr("Copy its name"), this, [=] { QGuiApplication::clipboard()->setText(qs(reference)); });
    menu.addAction(tr("Copy the path of its files"), this,
                   [=] { QGuiApplication::clipboard()->setText(qs(chosen.path)); });
    const auto exportAs = [=, this](const QString& extension, auto write) {
        if (const QString file =
                askWhereToSave(m_banner.window(), qs(replaced(reference, "@", "-")), extension);
            !file.isEmpty())
            (this->*write)(qs(reference), file);
    };
    menu.addAction(tr("Export as an archive…"), this,
                   [=] { exportAs("tar.gz", &RegistryActions::exportArchive); });
    menu.addAction(tr("Export as ONNX…"), this, [=] { exportAs("onnx", &RegistryActions::exportOnnx); });
    menu.addSeparator();
    menu.addAction(tr("Delete this version…"), this, [=, this] {
        confirmDeletion(
            tr("Delete %1? Its history stays, and its number is not given again.").arg(qs(reference)),
            [=, this] { send(api::deleteVersion, {reference}); });
    });
}

void RegistryActions::fillAliasMenu(QMenu& menu, const api::RegisteredModel* model, const std::string& alias,
                                    const api::ModelVersion* selected)
{
    menu.clear();
    if (!model || !model->aliases.contains(alias))
        return;
    const std::string name = model->name;
    const std::int64_t holder = model->aliases.at(alias);
    menu.addAction(tr("Show version %1").arg(holder), this,
                   [=, this] { emit versionWanted(phrase("%1@%2", name, holder)); });
    if (selected && selected->name == name && selected->version != holder)
        menu.addAction(tr("Move to version %1").arg(selected->version), this,
                       [this, alias, chosen = *selected] { moveAlias(chosen, alias); });
    menu.addAction(tr("Roll back…"), this, [=, this] { offerRollback(name, alias); });
    if (alias != kDefaultAlias)
        menu.addAction(tr("Remove"), this, [=, this] { removeAlias(name, alias); });
    menu.addAction(tr("Deploy, following this alias…"), this,
                   [=, this] { emit deployWanted(qs(name) + '@' + qs(alias)); });
}

void RegistryActions::fillModelMenu(QMenu& menu, const api::RegisteredModel* model)
{
    menu.clear();
    if (!model)
        return;
    const std::string name = model->name;
    menu.addAction(
        tr("Description and labels of %1…").arg(inMenu(name)), this, [this, name, chosen = *model] {
            edit(qs(name), chosen.description, chosen.labels,
                 [=, this](const api::Annotations& changes) { send(api::describeModel, {name, changes}); });
        });
    menu.addAction(tr("Delete %1…").arg(inMenu(name)), this, [=, this] {
        confirmDeletion(tr("Delete the model %1 with all its versions?").arg(qs(name)),
                        [=, this] { send(api::deleteModel, {name}); });
    });
}

void RegistryActions::fillPageMenu(QMenu& menu)
{
    const auto withFile = [this](const QString& title, const QString& filter, auto use) {
        if (const QString file = QFileDialog::getOpenFileName(m_banner.window(), title, {}, filter);
            !file.isEmpty())
            (this->*use)(file);
    };
    menu.clear();
    menu.addAction(tr("Register a folder…"), this, &RegistryActions::askForFolder);
    menu.addAction(tr("Import an archive…"), this, [=] {
        withFile(tr("Import an archive"), tr("Archives (*.tar.gz *.tgz *.tar *.zip);;All files (*)"),
                 &RegistryActions::importArchive);
    });
    menu.addAction(tr("Find the models made from a file…"), this,
                   [=] { withFile(tr("A data file or a script"), {}, &RegistryActions::findModelsFrom); });
}

} // namespace trainyard
