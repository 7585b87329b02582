/** Migration N takes the database from `user_version` N − 1 to N. A released one is never edited. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE games (
    game_id INTEGER PRIMARY KEY, server TEXT NOT NULL, restaurant_id INTEGER NOT NULL, timestamp INTEGER NOT NULL
  );
  CREATE TABLE board (
    game_id INTEGER, key TEXT, value TEXT, PRIMARY KEY (game_id, key)
  );
  CREATE TABLE recipes (
    game_id INTEGER, position INTEGER, name TEXT NOT NULL, prestige REAL NOT NULL,
    preparation_time_ms REAL NOT NULL, ingredients TEXT NOT NULL, PRIMARY KEY (game_id, position)
  );
  CREATE TABLE turn_books (
    game_id INTEGER, turn_id INTEGER, strategy TEXT NOT NULL, opening_balance REAL NOT NULL, plan TEXT NOT NULL,
    bids TEXT, won TEXT, final_plan TEXT, auction_cost REAL NOT NULL, market_cost REAL NOT NULL,
    market_income REAL NOT NULL, market_units TEXT NOT NULL, PRIMARY KEY (game_id, turn_id)
  );
  CREATE TABLE service_log (
    game_id INTEGER, turn_id INTEGER, ticket_id INTEGER, meal_id TEXT, meal_position INTEGER, client_id TEXT,
    client_name TEXT NOT NULL, order_text TEXT NOT NULL, interpreted_dish TEXT, read_by TEXT,
    intolerances TEXT NOT NULL, outcome TEXT NOT NULL, note TEXT, refusals INTEGER NOT NULL, price REAL,
    paid INTEGER, timestamp INTEGER NOT NULL, served_at INTEGER, served INTEGER AS (outcome = 'served'),
    PRIMARY KEY (game_id, turn_id, ticket_id)
  );
  CREATE TABLE plates (
    game_id INTEGER, turn_id INTEGER, plate_id INTEGER, dish TEXT NOT NULL, status TEXT NOT NULL,
    ticket_id INTEGER, fired_at INTEGER NOT NULL, ready_at INTEGER, PRIMARY KEY (game_id, turn_id, plate_id)
  );
  CREATE TABLE turn_summary (
    game_id INTEGER, turn_id INTEGER, balance REAL NOT NULL, reputation REAL NOT NULL,
    dishes_served INTEGER NOT NULL, dishes_failed INTEGER NOT NULL, ingredients_wasted INTEGER NOT NULL,
    revenue REAL NOT NULL, cost REAL NOT NULL, margin REAL NOT NULL, expected_margin REAL NOT NULL,
    analysis TEXT NOT NULL, notes TEXT NOT NULL, nudge TEXT NOT NULL, timestamp INTEGER NOT NULL,
    PRIMARY KEY (game_id, turn_id)
  );
  CREATE TABLE market_history (
    game_id INTEGER, turn_id INTEGER NOT NULL, entry_id INTEGER, counterpart_id INTEGER, side TEXT NOT NULL,
    ingredient TEXT NOT NULL, quantity REAL NOT NULL, price REAL NOT NULL, reason TEXT NOT NULL,
    timestamp INTEGER NOT NULL, PRIMARY KEY (game_id, entry_id)
  );
  CREATE INDEX market_history_by_turn ON market_history (game_id, turn_id);
  CREATE TABLE market_calls (
    game_id INTEGER, turn_id INTEGER, position INTEGER, kind TEXT NOT NULL, entry_id INTEGER, counterpart_id INTEGER,
    side TEXT NOT NULL, ingredient TEXT NOT NULL, quantity INTEGER NOT NULL, price REAL NOT NULL,
    reason TEXT NOT NULL, status TEXT NOT NULL, timestamp INTEGER NOT NULL, PRIMARY KEY (game_id, turn_id, position)
  );
  CREATE TABLE deals (
    game_id INTEGER, turn_id INTEGER, position INTEGER, counterpart_id INTEGER NOT NULL, origin TEXT NOT NULL,
    side TEXT NOT NULL, ingredient TEXT NOT NULL, quantity INTEGER NOT NULL, price INTEGER NOT NULL,
    status TEXT NOT NULL, due_at INTEGER, timestamp INTEGER NOT NULL, PRIMARY KEY (game_id, turn_id, position)
  );
  CREATE INDEX deals_by_rival ON deals (game_id, counterpart_id, status, turn_id);
  CREATE TABLE messages_log (
    game_id INTEGER NOT NULL, turn_id INTEGER NOT NULL, counterpart_id INTEGER, counterpart_name TEXT NOT NULL,
    direction TEXT NOT NULL, text TEXT NOT NULL, verdict TEXT NOT NULL, timestamp INTEGER NOT NULL
  );
  CREATE INDEX messages_log_by_turn ON messages_log (game_id, turn_id, counterpart_id);
  CREATE TABLE known_intolerances (
    game_id INTEGER, client_id TEXT, ingredient TEXT, client_name TEXT NOT NULL, confidence TEXT NOT NULL,
    learned_at_turn INTEGER NOT NULL, source TEXT NOT NULL, PRIMARY KEY (game_id, client_id, ingredient)
  );
  CREATE TABLE model_calls (
    game_id INTEGER NOT NULL, turn_id INTEGER NOT NULL, role TEXT NOT NULL, model TEXT NOT NULL,
    input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, ms REAL NOT NULL, outcome TEXT NOT NULL,
    timestamp INTEGER NOT NULL
  );
  CREATE INDEX model_calls_by_turn ON model_calls (game_id, turn_id);
  CREATE TABLE intel_all_bids (
    game_id INTEGER, turn_id INTEGER, position INTEGER, restaurant_id INTEGER NOT NULL, ingredient TEXT NOT NULL,
    quantity REAL NOT NULL, price_for_each REAL NOT NULL, status TEXT NOT NULL,
    PRIMARY KEY (game_id, turn_id, position)
  ) WITHOUT ROWID;
  CREATE TABLE intel_competitor_menus (
    game_id INTEGER, turn_id INTEGER, restaurant_id INTEGER, dish TEXT, price REAL NOT NULL,
    PRIMARY KEY (game_id, turn_id, restaurant_id, dish)
  ) WITHOUT ROWID;
  CREATE TABLE intel_competitor_meals (
    game_id INTEGER, turn_id INTEGER, restaurant_id INTEGER, meal_id TEXT, client_id TEXT NOT NULL,
    order_text TEXT NOT NULL, dish TEXT, status TEXT NOT NULL, PRIMARY KEY (game_id, turn_id, restaurant_id, meal_id)
  );
  CREATE TABLE intel_restaurant_snapshots (
    game_id INTEGER, turn_id INTEGER, stage TEXT, restaurant_id INTEGER, name TEXT NOT NULL, balance REAL NOT NULL,
    reputation REAL NOT NULL, is_open INTEGER NOT NULL, menu_size INTEGER NOT NULL, meals_read INTEGER NOT NULL,
    PRIMARY KEY (game_id, turn_id, stage, restaurant_id)
  ) WITHOUT ROWID;
  CREATE TABLE intel_rankings (
    game_id INTEGER, turn_id INTEGER, restaurant_id INTEGER, rank INTEGER NOT NULL, name TEXT NOT NULL,
    balance REAL NOT NULL, reputation REAL NOT NULL, PRIMARY KEY (game_id, turn_id, restaurant_id)
  ) WITHOUT ROWID;
  CREATE TABLE intel_price_benchmarks (
    game_id INTEGER, turn_id INTEGER, kind TEXT, name TEXT, low REAL NOT NULL, mean REAL NOT NULL,
    high REAL NOT NULL, restaurants INTEGER NOT NULL, PRIMARY KEY (game_id, turn_id, kind, name)
  ) WITHOUT ROWID;
  CREATE TABLE intel_market_entries (
    game_id INTEGER, entry_id INTEGER, turn_id INTEGER NOT NULL, restaurant_id INTEGER NOT NULL, side TEXT NOT NULL,
    ingredient TEXT NOT NULL, quantity REAL NOT NULL, total_price REAL NOT NULL, status TEXT NOT NULL,
    PRIMARY KEY (game_id, entry_id)
  );
  CREATE INDEX intel_market_entries_by_turn ON intel_market_entries (game_id, turn_id);
  `,
  `
  UPDATE board SET key = 'needsResync' WHERE key = 'doubt';
  CREATE TABLE tool_calls (
    game_id INTEGER NOT NULL, turn_id INTEGER NOT NULL, ticket_id INTEGER, tool TEXT NOT NULL, args TEXT NOT NULL,
    is_probe INTEGER NOT NULL, status TEXT NOT NULL, reason TEXT, ms REAL NOT NULL, timestamp INTEGER NOT NULL
  );
  CREATE INDEX tool_calls_by_turn ON tool_calls (game_id, turn_id, ticket_id);
  CREATE TABLE limits (
    game_id INTEGER, since_turn INTEGER, learned TEXT NOT NULL, orders TEXT NOT NULL, renamed TEXT NOT NULL,
    PRIMARY KEY (game_id, since_turn)
  );
  CREATE TABLE standing_orders (id INTEGER PRIMARY KEY CHECK (id = 1), orders TEXT NOT NULL);
  ALTER TABLE model_calls ADD COLUMN reason TEXT;
  ALTER TABLE service_log ADD COLUMN cause TEXT;
  ALTER TABLE service_log ADD COLUMN missing TEXT;
  ALTER TABLE turn_books ADD COLUMN is_late INTEGER;
  ALTER TABLE turn_summary RENAME TO old_turn_summary;
  CREATE TABLE turn_summary (
    game_id INTEGER, turn_id INTEGER, balance REAL, reputation REAL, dishes_served INTEGER NOT NULL,
    dishes_failed INTEGER, ingredients_wasted INTEGER, revenue REAL NOT NULL, cost REAL, margin REAL,
    expected_margin REAL, analysis TEXT NOT NULL, notes TEXT NOT NULL, nudge TEXT NOT NULL,
    timestamp INTEGER NOT NULL, unexplained REAL, missed TEXT, PRIMARY KEY (game_id, turn_id)
  );
  INSERT INTO turn_summary SELECT *, NULL, NULL FROM old_turn_summary;
  DROP TABLE old_turn_summary;
  CREATE TABLE notices (
    game_id INTEGER, kind TEXT, subject TEXT, turn_id INTEGER NOT NULL, text TEXT NOT NULL,
    timestamp INTEGER NOT NULL, PRIMARY KEY (game_id, kind, subject)
  );
  `,
];
