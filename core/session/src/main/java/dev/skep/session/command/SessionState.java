package dev.skep.session.command;

import dev.skep.hiveql.tree.Statement;
import dev.skep.metastore.Database;
import dev.skep.planner.bind.Catalog.Macro;
import dev.skep.session.catalog.TemporaryTables;
import dev.skep.session.code.SessionCode;
import dev.skep.session.lineage.EventWriter;
import dev.skep.session.lineage.TemporaryLineage;
import dev.skep.session.security.Caller;
import dev.skep.session.security.Rights;
import dev.skep.session.security.SecurityPolicy;
import dev.skep.session.settings.Settings;
import dev.skep.session.settings.Variables;
import dev.skep.storage.Storage;
import dev.skep.storage.StoreAccess;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// What a session remembers between statements. One command at a time may change it, and any thread
/// may read it.
public final class SessionState {
  private final Caller caller;
  private final boolean impersonates;
  private final SecurityPolicy policy;
  private final Variables variables;
  private final Map<String, Macro> macros = new ConcurrentHashMap<>();
  private final Map<String, Statement.Prepare> prepared = new ConcurrentHashMap<>();
  private final SessionCode code = new SessionCode();
  private final TemporaryTables temporaryTables = new TemporaryTables();
  private final TemporaryLineage temporaryLineage = new TemporaryLineage();
  private final EventWriter events = new EventWriter();
  private volatile Settings settings;
  private volatile String role = Rights.ALL_ROLES;
  private volatile String database = Database.DEFAULT;

  public SessionState(
      Caller caller, boolean impersonates, SecurityPolicy policy, Variables variables) {
    this.impersonates = impersonates;
    this.caller = caller;
    this.policy = policy;
    this.settings = policy.settings();
    this.variables = variables;
  }

  public Caller caller() {
    return caller;
  }

  public SecurityPolicy policy() {
    return policy;
  }

  /// As SET ROLE took it.
  public String role() {
    return role;
  }

  public void setRole(String role) {
    this.role = role;
  }

  public String user() {
    return caller.user();
  }

  public String database() {
    return database;
  }

  public void use(String database) {
    this.database = database;
  }

  public Settings settings() {
    return settings;
  }

  public void configure(Settings settings) {
    this.settings = settings;
  }

  /// What remote stores are reached with, given the present settings.
  public StoreAccess storeAccess() {
    return new StoreAccess(settings.explicit(), impersonates ? user() : null);
  }

  /// The same user with given settings, for work that outlasts this session.
  public SessionState detached(Settings replacement) {
    SessionState copy = new SessionState(caller, impersonates, policy, variables.copy());
    copy.configure(replacement);
    return copy;
  }

  /// What RESET goes back to.
  public Settings initialSettings() {
    return policy.settings();
  }

  public Variables variables() {
    return variables;
  }

  /// The temporary macros, by lower-case name, to read or change.
  public Map<String, Macro> macros() {
    return macros;
  }

  /// The queries of PREPARE, by lower-case name, to read or change.
  Map<String, Statement.Prepare> prepared() {
    return prepared;
  }

  public SessionCode code() {
    return code;
  }

  public TemporaryTables temporaryTables() {
    return temporaryTables;
  }

  public EventWriter events() {
    return events;
  }

  public TemporaryLineage temporaryLineage() {
    return temporaryLineage;
  }

  public void close(Storage storage) {
    temporaryTables.close(storage);
  }
}
