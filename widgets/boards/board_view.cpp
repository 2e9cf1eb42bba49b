#include "boards/board_view.h"

#include "boards/panel_dialog.h"
#include "client/board_requests.h"
#include "kit/saving.h"

#include <QMenu>
#include <QSettings>

namespace trainyard {

BoardView::BoardView(EngineLink& engine) : m_engine(engine), m_grid(new PanelGrid(engine))
{
    m_board.head.name = QSettings().value("boards/shown").toString().toStdString();
    m_toolbar = makeToolbar();
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_grid);
    fillWith(this, makeColumn({m_toolbar, m_banner, m_pages}));
    m_toolbar->hide();
    connect(m_grid, &PanelGrid::menuWanted, this, &BoardView::showPanelMenu);
    connect(m_grid, &PanelGrid::runWanted, this, &BoardView::runWanted);
}

QWidget* BoardView::makeToolbar()
{
    m_choices->setAccessibleName(tr("Shown board"));
    m_choices->setFixedWidth(220);
    connect(m_choices, &QComboBox::activated, this,
            [this] { fetch(m_choices->currentData().toString().toStdString()); });
    m_keep->setToolTip(tr("The board then shows them, whichever runs are selected."));
    connect(m_keep, &QCheckBox::clicked, this, [this](bool on) {
        api::BoardLayout layout = m_board.layout;
        layout.runs = on ? shownIds() : Strings();
        save(layout);
    });
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });
    QWidget* bar = makeRow({m_choices, makeButton(tr("Add a panel"), [this] { edit(SIZE_MAX, {}); }), m_keep,
                            nullptr, makeMenuButton("more", tr("Board actions"), menu)},
                           6);
    bar->layout()->setContentsMargins(Theme::kGap, 6, Theme::kGap, 6);
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    return bar;
}

void BoardView::fillMenu(QMenu& menu)
{
    constexpr std::size_t kMostListedRevisions = 20;
    qDeleteAll(menu.findChildren<QMenu*>());
    menu.clear();
    menu.addAction(tr("New board…"), this, [this] { create({}, tr("Overview")); });
    menu.addAction(tr("Save a copy…"), this, [this] { create(m_board.layout, qs(m_board.head.name)); });
    QMenu* earlier = menu.addMenu(tr("Go back to"));
    for (std::size_t i = 1; i < std::min(m_board.history.size(), kMostListedRevisions); ++i) {
        const api::BoardRevision& old = m_board.history[i];
        earlier->addAction(
            tr("Revision %1, of %2").arg(QString::number(old.revision), dateTimeText(old.saved)), this,
            [this, revision = old.revision] { restore(revision); });
    }
    earlier->setEnabled(!earlier->isEmpty());
    menu.addSeparator();
    for (const QString format : {"html", "pdf"}) {
        menu.addAction(tr("Export as %1…").arg(format.toUpper()), this, [this, format] {
            if (const QString file = askWhereToSave(this, qs(m_board.head.name), format); !file.isEmpty())
                exportTo(file);
        });
    }
    menu.addSeparator();
    menu.addAction(tr("Delete…"), this, &BoardView::confirmDeletion);
}

void BoardView::showPanelMenu(std::size_t panel, QPoint place)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const api::BoardLayout layout = m_board.layout;
    menu->addAction(tr("Edit…"), this, [=, this] { edit(panel, layout.panels.at(panel)); });
    for (const auto& [text, to] : {std::pair(tr("Move earlier"), panel - 1), {tr("Move later"), panel + 1}}) {
        const auto move = [=, this, other = to] {
            api::BoardLayout moved = layout;
            std::swap(moved.panels.at(panel), moved.panels.at(other));
            m_edited = other;
            save(moved);
        };
        menu->addAction(text, this, move)->setEnabled(to < layout.panels.size());
    }
    menu->addAction(tr("Remove"), this, [=, this] {
        api::BoardLayout rest = layout;
        rest.panels.erase(rest.panels.begin() + static_cast<std::ptrdiff_t>(panel));
        save(rest);
    });
    menu->popup(place);
}

void BoardView::setRuns(const std::vector<ChartedRun>& runs)
{
    m_runs.assign(runs.begin(),
                  runs.begin() + std::min<std::ptrdiff_t>(std::ssize(runs), api::kMostBoardRuns));
    m_grid->present(m_board.layout.panels, shownRuns());
}

Strings BoardView::shownIds() const
{
    Strings ids;
    std::ranges::transform(shownRuns(), std::back_inserter(ids), &ChartedRun::id);
    return ids;
}

void BoardView::fetch(const std::string& name)
{
    m_listing.perform(
        [name](EngineClient& client) {
            Listing listing;
            std::ranges::transform(client.call(api::listBoards), std::back_inserter(listing.names),
                                   &api::BoardRevision::name);
            if (!listing.names.empty())
                listing.board = client.call(api::getBoard,
                                            {contains(listing.names, name) ? name : listing.names.front()});
            listing.kept = chartedRunsOf(client, listing.board.layout.runs);
            return listing;
        },
        [this](const Result<Listing>& listing) {
            if (!listing) {
                m_banner->present(listing.error().what());
                return;
            }
            if (listing->board.head.name != m_board.head.name)
                m_edited = 0;
            m_board = listing->board;
            m_kept = listing->kept;
            m_choices->clear();
            for (const auto& known : listing->names)
                m_choices->addItem(
                    fontMetrics().elidedText(qs(known), Qt::ElideMiddle, m_choices->width() - 44), qs(known));
            present();
        });
}

void BoardView::present()
{
    const bool exists = !m_board.head.name.empty();
    QSettings().setValue("boards/shown", qs(m_board.head.name));
    m_choices->setCurrentIndex(m_choices->findData(qs(m_board.head.name)));
    m_keep->setChecked(!m_board.layout.runs.empty());
    m_toolbar->setVisible(exists);
    m_pages->setCurrentIndex(m_board.layout.panels.empty() ? 0 : 1);
    if (exists)
        m_empty->present(tr("This board has no panels yet."),
                         {tr("Add a panel"), [this] { edit(SIZE_MAX, {}); }});
    else
        m_empty->present(
            tr("A board is a saved layout of charts, scatter plots, parallel coordinates and notes. "
               "It shows the selected runs, and exports as HTML or PDF."),
            {tr("New board…"), [this] { create({}, tr("Overview")); }});
    m_grid->present(m_board.layout.panels, shownRuns());
    if (const auto edited = std::exchange(m_edited, std::nullopt))
        m_grid->reveal(*edited);
}

void BoardView::create(const std::optional<api::BoardLayout>& layout, const QString& name,
                       const QString& problem)
{
    askForBoardName(this, name, problem, [this, layout](const QString& chosen) {
        Strings ids;
        std::ranges::transform(m_runs, std::back_inserter(ids), &ChartedRun::id);
        m_engine.perform(
            this,
            [=](EngineClient& client) {
                return client.call(api::saveBoard,
                                   {chosen.toStdString(), 0, layout ? *layout : firstLayout(client, ids)});
            },
            [=, this](const Result<api::Board>& board) {
                if (board)
                    fetch(board->head.name);
                else
                    create(layout, chosen, board.error().what());
            });
    });
}

void BoardView::edit(std::size_t place, const api::BoardPanel& panel, const QString& problem)
{
    editPanel(this, m_engine, panel, problem, [this, place](const api::BoardPanel& edited) {
        api::BoardLayout layout = m_board.layout;
        m_edited = std::min(place, layout.panels.size());
        (place < layout.panels.size() ? layout.panels[place] : layout.panels.emplace_back()) = edited;
        // After a change elsewhere, the place may be another panel's.
        save(layout, [=, this](const Error& error) {
            edit(error.code() == ErrorCode::Conflict ? SIZE_MAX : place, edited, error.what());
        });
    });
}

void BoardView::save(const api::BoardLayout& layout, const std::function<void(const Error&)>& refused)
{
    m_engine.call(this, api::saveBoard, {m_board.head.name, m_board.head.revision, layout},
                  [this, refused](const Result<api::Board>& saved) {
                      if (!saved && refused)
                          refused(saved.error());
                      else
                          m_banner->present(saved ? QString() : QString(saved.error().what()));
                      fetch(m_board.head.name);
                  });
}

void BoardView::restore(std::int64_t revision)
{
    m_engine.call(this, api::getBoard, {m_board.head.name, revision}, [this](const Result<api::Board>& old) {
        if (!old)
            m_banner->present(old.error().what());
        else if (old->head.name == m_board.head.name)
            save(old->layout);
    });
}

void BoardView::confirmDeletion()
{
    const auto remove = [this, name = m_board.head.name] {
        m_engine.call(this, api::deleteBoard, {name}, [this](const Result<api::Board>& deleted) {
            if (!deleted)
                m_banner->present(deleted.error().what());
            fetch(m_board.head.name);
        });
    };
    m_banner->present(
        tr("Delete the board %1, with its revisions? This cannot be undone.").arg(qs(m_board.head.name)),
        {{tr("Delete"), remove}, {tr("Keep"), [] {}}});
}

void BoardView::exportTo(const QString& file)
{
    m_banner->inform(tr("Writing %1…").arg(file));
    m_engine.perform(
        this,
        [order = BoardOrder{m_board.head.name, shownIds(), file.toStdString()}](EngineClient& client) {
            writeBoard(client.workspace(), order);
            return true;
        },
        [this, file](const Result<bool>& written) {
            if (written)
                m_banner->inform(tr("Wrote %1.").arg(file));
            else
                m_banner->present(written.error().what());
        });
}

} // namespace trainyard
