package io.fabricbeans.infiniband.transport;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One question to one agent, and what to do with the answer. It is sent once and then spent. */
public final class Request {

  final Target target;
  final MadClass madClass;
  final Attribute attribute;
  final int modifier;
  MadAddress address;
  String name;
  int rank;
  boolean probe;
  boolean awaited = true;
  boolean retried = true;
  boolean answerOwed = true;
  boolean lengthy;
  IntSupplier extraRetries = () -> 0;
  BooleanSupplier wanted = () -> true;
  Predicate<Block> sensible = data -> true;
  Consumer<Block> onReply = data -> {};
  Consumer<Failure> onFailure = failure -> {};

  @Nullable Request next;
  long sentAt;
  long dueAt;
  int timeouts;
  int deferrals;
  int status;
  boolean inWindow;

  private int method = Mad.GET;
  private Consumer<List<Block>> onTable = records -> {};
  private @Nullable DirectedRoute route;
  private Supplier<@Nullable Long> keys = () -> 0L;
  private long key;
  private Consumer<Mad> body = mad -> {};

  private Request(
      Target target, MadClass madClass, MadAddress address, Attribute attribute, int modifier) {
    this.target = target;
    this.madClass = madClass;
    this.address = address;
    this.attribute = attribute;
    this.modifier = modifier;
    this.name = attribute.name();
  }

  /** A Get from the subnet management agent at the end of a route. */
  public static Request directed(
      Target target, DirectedRoute route, Attribute attribute, int modifier) {
    Request request =
        new Request(target, MadClass.DIRECTED_ROUTE, MadAddress.DIRECTED, attribute, modifier);
    request.route = route;
    return request;
  }

  /** A Get from the agent of a class at an address. */
  public static Request addressed(
      Target target, MadClass madClass, MadAddress address, Attribute attribute) {
    return new Request(target, madClass, address, attribute, 0);
  }

  /** Makes this a Set. */
  public Request set() {
    method = Mad.SET;
    return this;
  }

  /** Makes this a query for all the records that match. A table that was cut short is refused. */
  public Request table(Consumer<List<Block>> action) {
    method = Mad.GET_TABLE;
    onTable = action;
    return this;
  }

  /** Says that the answer may take the subnet administrator many timeouts to put together. */
  public Request lengthy() {
    lengthy = true;
    return this;
  }

  /** Tells this request from others for the same attribute, as each register's is. */
  public Request named(String newName) {
    name = newName;
    return this;
  }

  /** Says that this asks who is behind a port, which need not be the target, or anybody at all. */
  public Request probing() {
    probe = true;
    return this;
  }

  /** Asks {@code source} for the key before each attempt, and skips the request if it has none. */
  public Request withKey(Supplier<@Nullable Long> source) {
    keys = source;
    return this;
  }

  /** Has {@code filler} write the attribute, each time that the request is sent. */
  public Request with(Consumer<Mad> filler) {
    body = filler;
    return this;
  }

  /** Lets requests of a lower rank go first. The default is 0. */
  public Request ranked(int newRank) {
    rank = newRank;
    return this;
  }

  /** Gives up at the first timeout, unless {@code retry} holds. */
  public Request retriedIf(boolean retry) {
    retried = retry;
    return this;
  }

  /** Allows more retries than the limits do. {@code more} is asked at each timeout. */
  public Request retriedFurther(IntSupplier more) {
    extraRetries = more;
    return this;
  }

  /** Keeps {@link MadScheduler#run} from waiting for this request. */
  public Request inBackground() {
    awaited = false;
    return this;
  }

  /** Keeps a timeout out of the statistics, since a healthy node may ignore this request. */
  public Request mayBeIgnored() {
    answerOwed = false;
    return this;
  }

  /** Skips the request unless {@code condition} holds just before each attempt. */
  public Request onlyIf(BooleanSupplier condition) {
    wanted = condition;
    return this;
  }

  /** Drops any reply that fails {@code test}, as if it had been lost. */
  public Request expecting(Predicate<Block> test) {
    sensible = test;
    return this;
  }

  /** Takes the reply's attribute, which is valid only during the call. */
  public Request then(Consumer<Block> action) {
    onReply = action;
    return this;
  }

  public Request otherwise(Consumer<Failure> action) {
    onFailure = action;
    return this;
  }

  /** Whether any attempt has timed out. */
  public boolean timedOut() {
    return timeouts > 0;
  }

  /** The status of the last reply that refused it, or 0. */
  public int status() {
    return status;
  }

  public MadClass madClass() {
    return madClass;
  }

  /** Where the request last went, which differs from where it began after a redirect. */
  public MadAddress address() {
    return address;
  }

  /** The time since the request last went out. */
  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - sentAt);
  }

  /** Whether it is a Get that the target's own firmware answers. */
  boolean asksItsTarget() {
    return method == Mad.GET && !probe && madClass != MadClass.SUBNET_ADMINISTRATION;
  }

  /** Takes the key for the next attempt, and says whether that attempt is to be made. */
  boolean prepare() {
    Long known = keys.get();
    key = known == null ? 0 : known;
    return known != null && wanted.getAsBoolean();
  }

  void writeTo(Mad mad) {
    mad.begin(madClass, method, attribute, modifier);
    if (key != 0) {
      mad.set(Mad.M_KEY, key);
    }
    if (route != null) {
      route.writeTo(mad);
    }
    body.accept(mad);
  }

  /** Whether a MAD with our transaction ID has the header of a reply to this request. */
  boolean isAnsweredBy(Mad reply) {
    return reply.get(Mad.METHOD)
            == (method == Mad.GET_TABLE ? Mad.GET_TABLE_RESPONSE : Mad.GET_RESPONSE)
        && reply.get(Mad.CLASS) == madClass.code();
  }

  /** Whether a reply that claims success holds what was asked for. */
  boolean isSatisfiedBy(Mad reply) {
    if (method == Mad.GET_TABLE) {
      return reply.carries(attribute);
    }
    // In an SMP the modifier's low byte is the port number.
    return reply.carries(attribute)
        && holds(reply, attribute)
        && (!madClass.smp() || (byte) reply.get(Mad.MODIFIER) == (byte) modifier)
        && sensible.test(reply.data());
  }

  void deliver(Mad reply) {
    List<Block> records = method == Mad.GET_TABLE ? reply.records(attribute) : null;
    if (method != Mad.GET_TABLE) {
      onReply.accept(reply.data());
    } else if (records != null) {
      onTable.accept(records);
    } else {
      onFailure.accept(Failure.REFUSED);
    }
  }

  boolean holds(Mad reply, Attribute content) {
    return reply.length() >= madClass.dataOffset() + content.size();
  }
}
