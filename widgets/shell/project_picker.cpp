#include "shell/project_picker.h"

#include <QSettings>

namespace trainyard {
namespace {

constexpr int kPickerWidth = 220;

} // namespace

ProjectPicker::ProjectPicker(EngineLink& engine)
    : m_engine(engine), m_project(QSettings().value("project").toString().toStdString())
{
    m_choices->setAccessibleName(tr("Shown project"));
    m_choices->setFixedWidth(kPickerWidth);
    m_choices->setStyleSheet(
        QStringLiteral("QComboBox { padding-top: 1px; padding-bottom: 1px; min-height: 0; }"));
    QWidget* row = makeRow({makeLabel(tr("Project"), "muted"), m_choices});
    row->layout()->setContentsMargins(0, 0, Theme::kGap, 0);
    fillWith(this, row);
    present(m_project.empty() ? Strings() : Strings{m_project});

    connect(m_choices, &QComboBox::currentIndexChanged, this,
            [this] { choose(m_choices->currentData().toString().toStdString()); });
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout([this] {
        // Asking would start an engine that was stopped on purpose.
        if (m_engine.isListening())
            m_listing.request();
    });
    connect(&engine, &EngineLink::connected, this, [this] { m_soon.start(0); });
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        if (!m_soon.isActive() && (std::holds_alternative<api::RunEvent>(event) ||
                                   std::holds_alternative<api::RunDeletedEvent>(event)))
            m_soon.start(500);
    });
}

void ProjectPicker::open()
{
    m_choices->setFocus();
    m_choices->showPopup();
}

void ProjectPicker::fetch()
{
    m_engine.call(
        this, api::listProjects, {}, [this](const Result<std::vector<api::ProjectSummary>>& projects) {
            m_listing.finished();
            if (!projects)
                return;
            Strings names;
            std::ranges::transform(*projects, std::back_inserter(names), &api::ProjectSummary::name);
            if (!contains(names, m_project))
                choose({});
            if (names != m_names)
                present(names);
        });
}

void ProjectPicker::present(const Strings& names)
{
    const QSignalBlocker quiet(m_choices);
    m_names = names;
    m_choices->clear();
    m_choices->addItem(tr("All projects"), QString());
    for (const auto& name : names)
        m_choices->addItem(fontMetrics().elidedText(qs(name), Qt::ElideMiddle, kPickerWidth - 44), qs(name));
    m_choices->setCurrentIndex(std::max(0, m_choices->findData(qs(m_project))));
}

void ProjectPicker::choose(const std::string& project)
{
    if (std::exchange(m_project, project) == project)
        return;
    QSettings().setValue("project", qs(project));
    emit chosen(project);
}

} // namespace trainyard
