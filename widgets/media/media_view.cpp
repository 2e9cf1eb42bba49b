#include "media/media_view.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QScrollArea>

namespace trainyard {
namespace {

constexpr std::size_t kMostMediaPanels = 12;
constexpr std::size_t kMostMediaNames = 1000;

} // namespace

MediaView::MediaView(EngineLink& engine) : m_engine(engine)
{
    m_names->setAccessibleName(tr("Logged media"));
    m_names->header()->setStretchLastSection(false);
    m_names->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_names->header()->resizeSection(1, 84);
    m_slider->setAccessibleName(tr("Training step"));
    m_stepText->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Step %1").arg(1'000'000)));
    auto* panels = new QWidget;
    panels->setLayout(m_grid);
    m_grid->setSpacing(Theme::kMargin);
    auto* scroller = new QScrollArea;
    scroller->setWidget(panels);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    QWidget* names = makeColumn({m_filter, m_names}, Theme::kGap, Theme::kGap);
    QWidget* steps = makeRow({m_stepText, m_slider, m_leftOut}, Theme::kGap);
    steps->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(
        makeSplitter("media", Qt::Horizontal, {names, makeColumn({steps, scroller})}, {230, 700}, 1));
    fillWith(this, m_pages);

    connect(m_filter, &QLineEdit::textChanged, this, &MediaView::listNames);
    connect(m_names, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (!item)
            return;
        m_chosen = m_listed.at(static_cast<std::size_t>(m_names->indexOfTopLevelItem(item)));
        showTopic();
    });
    connect(m_slider, &QSlider::valueChanged, this, [this](int place) {
        if (!m_catalogue.contains(m_chosen))
            return;
        m_step = place == m_slider->maximum()
                     ? std::nullopt
                     : std::optional(m_catalogue.at(m_chosen).at.at(static_cast<std::size_t>(place)));
        showStep();
    });
    connect(&engine, &EngineLink::connected, this, [this] { m_isStale = true; });
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        // An import adds to a run that has ended.
        const auto* ofRun = std::get_if<api::RunEvent>(&event);
        m_isStale =
            m_isStale || (ofRun && std::ranges::find(m_runs, ofRun->run.id, &ChartedRun::id) != m_runs.end());
    });
    // A logged file brings no event.
    m_poll.callOnTimeout([this] {
        if (isVisible() && m_engine.isListening() &&
            (m_isStale || std::ranges::any_of(m_runs, &ChartedRun::isLive)))
            m_listing.request();
    });
    m_poll.start(500);
}

void MediaView::setRuns(const std::vector<ChartedRun>& runs)
{
    if (runs == m_runs)
        return;
    if (!std::ranges::equal(runs, m_runs, {}, &ChartedRun::id, &ChartedRun::id)) {
        m_catalogue.clear();
        m_empty->present({});
        m_pages->setCurrentWidget(m_empty);
    }
    m_runs = runs;
    m_isStale = true;
    if (isVisible())
        m_listing.request();
}

void MediaView::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    m_listing.request();
}

void MediaView::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    arrangePanels();
}

MediaView::Catalogue MediaView::fetchCatalogue(EngineClient& client, const std::vector<ChartedRun>& runs)
{
    Catalogue catalogue;
    for (const auto& run : runs) {
        for (auto& series : client.call(api::listMedia, {run.id})) {
            Topic& topic = catalogue[{series.name, series.kind}];
            if (topic.sources.size() >= kMostMediaPanels) {
                series.at = std::vector<std::int64_t>();
            } else {
                std::vector<std::int64_t> both;
                std::ranges::set_union(topic.at, series.at, std::back_inserter(both));
                topic.at = std::move(both);
            }
            topic.sources.push_back({run.id, series.step, std::move(series.at)});
        }
    }
    return catalogue;
}

void MediaView::refresh()
{
    const bool wasStale = std::exchange(m_isStale, false);
    m_engine.perform(
        this,
        [runs = m_runs](EngineClient& client) {
            return std::make_shared<Catalogue>(fetchCatalogue(client, runs));
        },
        [this, wasStale, runs = m_runs](const Result<std::shared_ptr<Catalogue>>& found) {
            m_listing.finished();
            if (!std::ranges::equal(runs, m_runs, {}, &ChartedRun::id, &ChartedRun::id))
                return;
            const Catalogue before = std::exchange(m_catalogue, found ? std::move(**found) : Catalogue());
            if (m_catalogue.empty()) {
                m_empty->present(
                    found ? tr("There is nothing here yet. The images, audio, text, tables and histograms "
                               "that a script logs with W&B, TensorBoard or MLflow appear here.")
                          : found.error().what());
                m_pages->setCurrentWidget(m_empty);
                return;
            }
            m_pages->setCurrentIndex(1);
            const auto same = [](const Source& one, const Source& other) { return one.at == other.at; };
            if (!std::ranges::equal(before, m_catalogue, {}, &Catalogue::value_type::first,
                                    &Catalogue::value_type::first))
                listNames();
            else if (wasStale || !m_step ||
                     !std::ranges::equal(before.at(m_chosen).sources, m_catalogue.at(m_chosen).sources, same))
                showTopic();
        });
}

QString MediaView::kindText(api::MediaKind kind)
{
    const std::array texts{tr("Images"), tr("Audio"), tr("Text"), tr("Table"), tr("Histogram")};
    return texts.at(static_cast<std::size_t>(kind));
}

void MediaView::listNames()
{
    const QSignalBlocker quiet(m_names);
    m_names->clear();
    m_listed.clear();
    for (const auto& entry : m_catalogue) {
        if (qs(entry.first.first).contains(m_filter->text(), Qt::CaseInsensitive))
            m_listed.push_back(entry.first);
    }
    // A model's layers may have hundreds of histograms, which go last.
    std::ranges::stable_sort(m_listed, {}, &Key::second);
    const bool isCut = m_listed.size() > kMostMediaNames;
    m_listed.resize(std::min(m_listed.size(), kMostMediaNames));
    if (!m_catalogue.empty() &&
        (m_listed.empty() ? !m_catalogue.contains(m_chosen) : !contains(m_listed, m_chosen)))
        m_chosen = m_listed.empty() ? m_catalogue.begin()->first : m_listed.front();
    for (const Key& key : m_listed) {
        auto* item = new QTreeWidgetItem(m_names, {qs(key.first), kindText(key.second)});
        item->setToolTip(0, plainTip(qs(key.first)));
        if (key == m_chosen)
            m_names->setCurrentItem(item);
    }
    if (isCut)
        (new QTreeWidgetItem(m_names, {tr("Filter to see the rest.")}))->setFlags(Qt::NoItemFlags);
    showTopic();
}

void MediaView::showTopic()
{
    const auto found = m_catalogue.find(m_chosen);
    if (found == m_catalogue.end())
        return;
    const Topic& topic = found->second;
    const std::size_t count = std::min(topic.sources.size(), kMostMediaPanels);
    for (; m_panels.size() > count; m_panels.pop_back())
        delete m_panels.back();
    while (m_panels.size() < count) {
        m_panels.push_back(new MediaPanel(m_engine));
        // Choosing a run deletes panels.
        connect(m_panels.back(), &MediaPanel::runWanted, this, [this](const std::string& id) {
            QTimer::singleShot(0, this, [this, id] { emit runWanted(id); });
        });
    }
    arrangePanels();
    m_leftOut->setText(count < topic.sources.size()
                           ? tr("The first %1 of %2").arg(count).arg(topic.sources.size())
                           : QString());
    const QSignalBlocker quiet(m_slider);
    const auto end = std::ranges::upper_bound(topic.at, m_step.value_or(INT64_MAX));
    m_slider->setRange(0, static_cast<int>(topic.at.size()) - 1);
    m_slider->setPageStep(std::max(1, m_slider->maximum() / 20));
    m_slider->setValue(static_cast<int>(end - topic.at.begin()) - 1);
    m_slider->setEnabled(topic.at.size() > 1);
    showStep();
}

void MediaView::showStep()
{
    const Topic& topic = m_catalogue.at(m_chosen);
    const std::int64_t step = topic.at.at(static_cast<std::size_t>(m_slider->value()));
    m_stepText->setText(tr("Step %1").arg(step));
    for (std::size_t number = 0; number < m_panels.size(); ++number) {
        const Source& source = topic.sources.at(number);
        const ChartedRun& run = *std::ranges::find(m_runs, source.run, &ChartedRun::id);
        const bool hasSiblings = std::ranges::count(topic.sources, source.run, &Source::run) > 1;
        m_panels[number]->present(
            run, hasSiblings ? run.label + QStringLiteral(" · ") + qs(source.step) : run.label,
            {source.run, source.step, m_chosen.first, m_chosen.second, step});
    }
}

void MediaView::arrangePanels()
{
    constexpr int kListWidth = 260;
    constexpr int kPanelWidth = 260;
    const int count = static_cast<int>(m_panels.size());
    const int most = std::max(1, (width() - kListWidth) / kPanelWidth);
    const int rows = std::max(1, (count + most - 1) / most);
    const int columns = std::max(1, (count + rows - 1) / rows);
    for (int place = 0; MediaPanel * panel : m_panels) {
        const QLayoutItem* there = m_grid->itemAtPosition(place / columns, place % columns);
        if (!there || there->widget() != panel) {
            m_grid->removeWidget(panel);
            m_grid->addWidget(panel, place / columns, place % columns);
        }
        ++place;
    }
    for (int line = 0; line < static_cast<int>(kMostMediaPanels); ++line) {
        m_grid->setColumnStretch(line, line < columns ? 1 : 0);
        m_grid->setRowStretch(line, line < rows ? 1 : 0);
    }
}

} // namespace trainyard
