#include "registry/registry_actions.h"

#include "base/content/file_tree.h"
#include "client/model_requests.h"
#include "contract/model_reference.h"
#include "contract/run_labels.h"
#include "kit/dialogs.h"
#include "kit/saving.h"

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

void RegistryActions::send(const ApiCall& call, const std::function<void(const Json&)>& done)
{
    m_engine.call(this, call, [this, done](const Result<Json>& answer) {
        m_banner.present(answer ? QString() : answer.error().what());
        if (answer && done)
            done(*answer);
    });
}

void RegistryActions::moveAlias(const Json& version, const std::string& alias, const std::string& note)
{
    const std::string name = version.at("name");
    send({"PUT", {"models", referenceOf(version), "aliases", alias}, {}, {{"note", note}}},
         [=, this](const Json& holder) {
             // Only an alias that was somewhere before has a way back.
             m_engine.call(
                 this, {.path = {"registered-models", name, "aliases", alias}},
                 [=, this](const Result<Json>& state) {
                     QList<Choice> choices;
                     if (state && !member(state->at("change"), "previous").is_null())
                         choices.push_back(
                             {tr("Roll back"), [=, this] { rollBack(name, alias, holder.at("version")); }});
                     m_banner.present(
                         tr("%1@%2 is now %3.").arg(qs(name), qs(alias), qs(referenceOf(holder))), choices);
                 });
         });
}

void RegistryActions::rollBack(const std::string& name, const std::string& alias, const Json& from)
{
    send(rollbackCall(name, alias, from), [=, this](const Json& holder) {
        const Strings withdrawn = holder.at("withdrawn");
        m_banner.present(withdrawn.empty()
                             ? tr("%1@%2 is back on %3.").arg(qs(name), qs(alias), qs(referenceOf(holder)))
                             : tr("%1 was withdrawn from its rollout. %2@%3 is still %4.")
                                   .arg(qs(join(withdrawn)), qs(name), qs(alias), qs(referenceOf(holder))));
    });
}

void RegistryActions::removeAlias(const std::string& name, const std::string& alias)
{
    send({"DELETE", {"registered-models", name, "aliases", alias}}, [=, this](const Json&) {
        m_banner.present(tr("No version of %1 is %2 now.").arg(qs(name), qs(alias)),
                         {{tr("Roll back"), [=, this] { rollBack(name, alias, nullptr); }}});
    });
}

void RegistryActions::showAdded(const Result<Json>& version)
{
    m_banner.present(version ? QString() : version.error().what());
    if (version)
        emit versionWanted(referenceOf(*version));
}

void RegistryActions::registerFolder(const QString& folder, const QString& name)
{
    m_banner.present(tr("Registering %1…").arg(folder));
    m_engine.perform(
        this,
        [from = folder.toStdString(), model = name.toStdString()](EngineClient& client) {
            return client.call({"POST",
                                {"models"},
                                {},
                                {{"name", model}, {"from", from}, {"files", uploadFolder(client, from)}}});
        },
        [this](const Result<Json>& version) { showAdded(version); });
}

void RegistryActions::importArchive(const QString& file)
{
    m_banner.present(tr("Importing %1…").arg(file));
    m_engine.call(this, {.method = "POST", .path = {"model-archives"}, .upload = file.toStdString()},
                  [this](const Result<Json>& version) { showAdded(version); });
}

void RegistryActions::exportArchive(const Json& version, const QString& file)
{
    const QString reference = qs(referenceOf(version));
    m_banner.present(tr("Exporting %1…").arg(reference));
    m_engine.perform(
        this,
        [=](EngineClient& client) {
            return download(client, {"POST", {"models", reference.toStdString(), "archive"}},
                            file.toStdString());
        },
        [=, this](const Result<bool>& saved) {
            m_banner.present(saved ? tr("Wrote %1 to %2.").arg(reference, file) : saved.error().what());
        });
}

void RegistryActions::findModelsFrom(const QString& path)
{
    m_engine.perform(
        this,
        [path](EngineClient& client) {
            return scanTree(path.toStdString(), FileHasher(client.workspace().digestMemo())).digest();
        },
        [this, path](const Result<std::string>& digest) {
            m_banner.present(digest ? QString() : digest.error().what());
            if (digest)
                emit contentWanted(*digest, path.toStdString());
        });
}

void RegistryActions::askForAlias(const Json& version)
{
    auto* alias = new QLineEdit;
    auto* note = new QLineEdit;
    alias->setPlaceholderText(QStringLiteral("champion"));
    note->setPlaceholderText(tr("Why, for the history"));
    openDialog(m_banner.window(), tr("Give %1 an alias").arg(qs(referenceOf(version))),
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

void RegistryActions::edit(const Json& subject, const QString& name, const Strings& path)
{
    const Strings before = tagLabels(subject.at("labels"));
    auto* labels = new QLineEdit(qs(join(before)));
    auto* description = new QPlainTextEdit(textOf(subject.at("description")));
    labels->setPlaceholderText(tr("team=growth, reviewed"));
    description->setTabChangesFocus(true);
    openDialog(m_banner.window(), name, makeForm({{tr("Description"), description}, {tr("Labels"), labels}}),
               [=, this] {
                   send({"PATCH",
                         path,
                         {},
                         {{"description", description->toPlainText().toStdString()},
                          {"labels", tagChanges(before, labels->text().toStdString())}}});
               });
    description->setFocus();
}

void RegistryActions::confirmDeletion(const QString& question, const Strings& path)
{
    m_banner.present(question, {{tr("Delete"), [=, this] { send({"DELETE", path}); }}});
}

void RegistryActions::fillGiveAliasMenu(QMenu& menu, const Json& model, const Json& version)
{
    menu.clear();
    if (version.is_null())
        return;
    for (const auto& [alias, holder] : member(model, "aliases").items()) {
        if (holder != version.at("version"))
            menu.addAction(tr("Move %1 here from version %2").arg(inMenu(alias), textOf(holder)), this,
                           [this, version, name = alias] { moveAlias(version, name); });
    }
    menu.addAction(tr("Another alias, or with a note…"), this, [=, this] { askForAlias(version); });
}

void RegistryActions::fillVersionMenu(QMenu& menu, const Json& model, const Json& version)
{
    fillGiveAliasMenu(menu, model, version);
    if (version.is_null())
        return;
    const std::string reference = referenceOf(version);
    for (const auto& held : version.at("aliases")) {
        if (const std::string alias = held; alias != kDefaultAlias)
            menu.addAction(tr("Remove the alias %1").arg(inMenu(alias)), this,
                           [=, this] { removeAlias(version.at("name"), alias); });
    }
    menu.addSeparator();
    menu.addAction(tr("Deploy…"), this, [=, this] { emit deployWanted(qs(reference)); });
    menu.addAction(tr("Allow it after a rollback"), this, [=, this] {
        send({"POST", {"models", reference, "allow"}, {}, Json::object()}, [=, this](const Json& answer) {
            m_banner.present((answer.at("was_blocked") == true ? tr("Steps may promote and deploy %1 again.")
                                                               : tr("%1 was not blocked."))
                                 .arg(qs(reference)));
        });
    });
    menu.addAction(tr("Description and labels…"), this,
                   [=, this] { edit(version, qs(reference), {"models", reference}); });
    menu.addAction(tr("Copy its name"), this, [=] { QGuiApplication::clipboard()->setText(qs(reference)); });
    menu.addAction(tr("Copy the path of its files"), this,
                   [=] { QGuiApplication::clipboard()->setText(textOf(version.at("path"))); });
    menu.addAction(tr("Export as an archive…"), this, [=, this] {
        if (const QString file =
                askWhereToSave(m_banner.window(), qs(replaced(reference, "@", "-")), "tar.gz");
            !file.isEmpty())
            exportArchive(version, file);
    });
    menu.addSeparator();
    menu.addAction(tr("Delete this version…"), this, [=, this] {
        confirmDeletion(
            tr("Delete %1? Its history stays, and its number is not given again.").arg(qs(reference)),
            {"models", reference});
    });
}

void RegistryActions::fillAliasMenu(QMenu& menu, const Json& model, const std::string& alias,
                                    const Json& selected)
{
    menu.clear();
    const std::string name = model.at("name");
    const Json holder = member(model.at("aliases"), alias);
    menu.addAction(tr("Show version %1").arg(textOf(holder)), this,
                   [=, this] { emit versionWanted(phrase("%1@%2", name, plainText(holder))); });
    if (member(selected, "name") == model.at("name") && selected.at("version") != holder)
        menu.addAction(tr("Move to version %1").arg(textOf(selected.at("version"))), this,
                       [=, this] { moveAlias(selected, alias); });
    menu.addAction(tr("Roll back"), this, [=, this] { rollBack(name, alias, holder); });
    if (alias != kDefaultAlias)
        menu.addAction(tr("Remove"), this, [=, this] { removeAlias(name, alias); });
    menu.addAction(tr("Deploy, following this alias…"), this,
                   [=, this] { emit deployWanted(textOf(model.at("name")) + '@' + qs(alias)); });
}

void RegistryActions::fillModelMenu(QMenu& menu, const Json& model)
{
    menu.clear();
    if (model.is_null())
        return;
    const std::string name = model.at("name");
    menu.addAction(tr("Description and labels of %1…").arg(inMenu(name)), this,
                   [=, this] { edit(model, qs(name), {"registered-models", name}); });
    menu.addAction(tr("Delete %1…").arg(inMenu(name)), this, [=, this] {
        confirmDeletion(tr("Delete the model %1 with all its versions?").arg(qs(name)),
                        {"registered-models", name});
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
