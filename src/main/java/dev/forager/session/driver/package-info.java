/**
 * Plans and launches one statement that holds a query. {@link
 * dev.forager.session.driver.QueryDriver} is the way in.
 */
package dev.forager.session.driver;
